package dev.tapwright.companion;

import android.content.res.ColorStateList;
import android.graphics.Typeface;
import android.graphics.drawable.GradientDrawable;
import android.text.InputType;
import android.text.method.ScrollingMovementMethod;
import android.view.ContextThemeWrapper;
import android.view.MotionEvent;
import android.view.View;
import android.view.inputmethod.InputMethodManager;
import android.widget.Button;
import android.widget.EditText;
import android.widget.LinearLayout;
import android.widget.TextView;
import dev.tapwright.core.Display;

/** The command box, the progress, Stop, and the question of consent. */
final class Panel extends LinearLayout
        implements Display, View.OnClickListener, View.OnLongClickListener, View.OnTouchListener {
    private static final int ACCENT = 0xFF4F46E5;
    private static final String NO_ENGINE = "Run \"tapwright companion\" in Termux, or on your computer.";
    private static final String RECORDING = "Do the task. To answer a question, tap the answer last.";

    private final CompanionService service;
    private final Bubble bubble;
    private final Dictation dictation;
    private final TextView message = new TextView(getContext());
    private final EditText box = new EditText(getContext());
    private final LinearLayout buttons = new LinearLayout(getContext());
    private final Button speak = button("Speak");
    private final Button record = button("Record");
    private final Button run = button("Run");
    private final Button stop = button("Stop");
    private final Button finish = button("Finish");
    private final Button decline = button("Decline");
    private final Button approve = button("Approve");
    private boolean isWorking;
    private boolean wantsText;
    private String question = "";

    Panel(CompanionService service, Bubble bubble) {
        super(new ContextThemeWrapper(service, android.R.style.Theme_DeviceDefault));
        this.service = service;
        this.bubble = bubble;
        dictation = new Dictation(service, box, message);
        GradientDrawable background = new GradientDrawable();
        background.setColor(0xFF1A1D29);
        background.setCornerRadius(bubble.dp(16));
        setBackground(background);
        setPadding(bubble.dp(14), bubble.dp(12), bubble.dp(14), bubble.dp(6));
        setOrientation(VERTICAL);
        message.setText(NO_ENGINE);
        message.setTextColor(0xFFF1F2F8);
        message.setTextSize(15);
        message.setPadding(bubble.dp(4), 0, bubble.dp(4), bubble.dp(6));
        message.setMaxLines(12);
        message.setMovementMethod(ScrollingMovementMethod.getInstance());
        message.setAccessibilityLiveRegion(ACCESSIBILITY_LIVE_REGION_POLITE);
        box.setHint("A task. Hold to paste a list.");
        box.setInputType(InputType.TYPE_CLASS_TEXT | InputType.TYPE_TEXT_FLAG_MULTI_LINE);
        box.setTextSize(16);
        box.setTypeface(Typeface.DEFAULT);
        box.setMaxLines(5);
        box.setOnTouchListener(this);
        box.setOnLongClickListener(this);
        for (Button main : new Button[] {run, finish, approve}) {
            main.setBackgroundTintList(ColorStateList.valueOf(ACCENT));
        }
        approve.setFilterTouchesWhenObscured(true);
        buttons.setWeightSum(3);
        addView(message);
        addView(box);
        addView(buttons);
        arrange();
    }

    @Override
    public void show(final String state, final String text) {
        bubble.onMain(new Runnable() {
            @Override
            public void run() {
                if (bubble.glass.isUp() && state.equals("working")) return; // news from before the recording began
                bubble.glass.setUp(state.equals("recording"));
                isWorking = state.equals("working") || bubble.glass.isUp();
                question = "";
                String heading = isWorking || text.isEmpty() ? "" : state.replace('_', ' ') + ": ";
                message.setText(state.equals("absent") ? NO_ENGINE : state.equals("ready") ? "Ready." : heading + text);
                if (bubble.glass.isUp()) {
                    message.setText(RECORDING);
                    bubble.setOpen(true);
                }
                arrange();
            }
        });
    }

    @Override
    public void ask(final String id, final String text, final boolean isForText) {
        bubble.onMain(new Runnable() {
            @Override
            public void run() {
                dictation.stop(); // whose messages would take the question's place
                bubble.glass.setUp(false);
                question = id;
                wantsText = isForText;
                message.setText(text);
                message.scrollTo(0, 0);
                bubble.setOpen(true);
                arrange();
            }
        });
    }

    @Override
    public void onClick(View view) {
        String typed = box.getText().toString().trim();
        bubble.setTyping(false);
        dictation.stop();
        if (bubble.hideIfLocked()) return;
        boolean wasRecording = bubble.glass.isUp();
        if (wasRecording) { // the glass must go even if the engine has hung
            bubble.glass.setUp(false);
            show("working", "");
        }
        if (view == speak) {
            dictation.start();
        } else if (view == stop) {
            service.tellEngine("stop");
            if (wasRecording) service.tellClients("slipped"); // so that no other client learns half a lesson
        } else if (view == finish) {
            service.tellEngine("finish");
        } else if (view == record && typed.isEmpty()) {
            message.setText("First type the task that you will show, with its values.");
        } else if ((view == run || view == record) && !typed.isEmpty()) {
            if (service.tellEngine(view == run ? "command" : "record", typed)) box.setText("");
        } else if (view == approve || view == decline) {
            service.tellEngine("answer", question, String.valueOf(view == approve), wantsText ? typed : "");
            if (wantsText) box.setText("");
        }
    }

    @Override
    public boolean onTouch(View view, MotionEvent event) {
        if (event.getActionMasked() == MotionEvent.ACTION_DOWN) bubble.setTyping(true);
        return false;
    }

    /** An overlay gets no selection menu, so a long press pastes. */
    @Override
    public boolean onLongClick(View view) {
        return box.onTextContextMenuItem(android.R.id.paste);
    }

    /** A keyboard comes only to a window that has the focus already. */
    void showKeyboard() {
        box.requestFocus();
        box.post(new Runnable() {
            @Override
            public void run() {
                getContext().getSystemService(InputMethodManager.class).showSoftInput(box, 0);
            }
        });
    }

    void stopListening() {
        dictation.stop();
    }

    /** Approve is never where Stop was a moment before. */
    private void arrange() {
        boolean isAsking = !question.isEmpty();
        box.setVisibility((isAsking ? wantsText : !isWorking) ? VISIBLE : GONE);
        speak.setVisibility(isWorking || isAsking ? GONE : VISIBLE);
        run.setVisibility(speak.getVisibility());
        record.setVisibility(speak.getVisibility());
        finish.setVisibility(bubble.glass.isUp() ? VISIBLE : GONE);
        stop.setVisibility(isWorking || isAsking ? VISIBLE : GONE);
        decline.setVisibility(isAsking ? VISIBLE : GONE);
        approve.setVisibility(decline.getVisibility());
        approve.setText(wantsText ? "Go on" : "Approve");
    }

    private Button button(String label) {
        Button button = new Button(getContext());
        button.setText(label);
        button.setAllCaps(false);
        button.setOnClickListener(this);
        buttons.addView(button, new LayoutParams(0, LayoutParams.WRAP_CONTENT, 1));
        return button;
    }
}
