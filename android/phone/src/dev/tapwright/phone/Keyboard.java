package dev.tapwright.phone;

import static android.view.WindowManager.LayoutParams.FLAG_NOT_FOCUSABLE;
import static android.view.WindowManager.LayoutParams.SOFT_INPUT_MASK_STATE;
import static android.view.WindowManager.LayoutParams.SOFT_INPUT_STATE_ALWAYS_VISIBLE;
import static android.view.WindowManager.LayoutParams.SOFT_INPUT_STATE_VISIBLE;
import static android.view.WindowManager.LayoutParams.TYPE_INPUT_METHOD;

import android.graphics.Rect;
import android.os.SystemClock;
import android.text.TextUtils;
import android.view.InputDevice;
import android.view.KeyCharacterMap;
import android.view.KeyEvent;
import android.view.View;
import android.view.ViewGroup;
import android.view.WindowInsets;
import android.view.inputmethod.EditorInfo;
import android.view.inputmethod.InputConnection;
import android.view.inputmethod.InputMethodManager;
import android.widget.LinearLayout;
import java.util.Locale;
import java.util.function.BiConsumer;
import org.robolectric.shadow.api.Shadow;
import org.robolectric.shadows.ShadowInputMethodManager;

/** Keys, and the keyboard on the screen. It covers the app while a field asks for it, and a tap on it types. */
final class Keyboard {
    static final String PACKAGE = "com.android.inputmethod.latin";
    private static final int GREY = 0xFF37474F;

    private final Phone phone;
    private final OtherApp ime;
    private View shown;
    private Window served;
    private boolean isShifted;

    Keyboard(Phone phone) {
        this.phone = phone;
        ime = new OtherApp(phone.app, PACKAGE);
    }

    boolean isShowing() {
        return shown != null;
    }

    void hide() {
        manager().hideSoftInputFromWindow(null, 0, null);
    }

    void sendKey(int code) {
        long now = SystemClock.uptimeMillis();
        for (int action : new int[] {KeyEvent.ACTION_DOWN, KeyEvent.ACTION_UP}) {
            Window window = phone.windows.focused();
            if (window == null || !window.view().isAttachedToWindow()) return;
            Injection.deliver(window, new KeyEvent(now, now, action, code, 0, 0, KeyCharacterMap.VIRTUAL_KEYBOARD, 0,
                    KeyEvent.FLAG_FROM_SYSTEM, InputDevice.SOURCE_KEYBOARD));
        }
    }

    /** Types at the cursor, a character at a time. */
    void type(String text) {
        text.codePoints().forEach(code -> edit((field, info) -> field.commitText(Character.toString(code), 1)));
    }

    void replaceText(String text) {
        if (editor() == null) throw new IllegalArgumentException("No field has the focus. Tap one first.");
        edit((field, info) -> {
            field.performContextMenuAction(android.R.id.selectAll);
            field.commitText(text, 1);
        });
    }

    void catchUp() {
        Window focused = phone.windows.focused();
        if (focused != served) {
            served = focused;
            if (asksAtOnce(focused)) manager().showSoftInput(editor(), 0);
        }
        if (editor() == null && isShowing()) hide();
        boolean isWanted = Shadow.<ShadowInputMethodManager>extract(manager()).isSoftInputVisible() && editor() != null;
        if (isWanted == isShowing()) return;
        Rect display = phone.windows.display;
        int foot = phone.systemUi.navigationBarHeight();
        Rect frame = new Rect(0, display.bottom - foot - ime.dp(260), display.right, display.bottom);
        ime.remove(shown);
        shown = isWanted ? ime.show(keys(foot), frame, TYPE_INPUT_METHOD, FLAG_NOT_FOCUSABLE) : null;
        phone.windows.setInset(WindowInsets.Type.ime(), isWanted ? frame : new Rect());
    }

    private boolean asksAtOnce(Window window) {
        if (editor() == null) return false;
        int state = window.params.softInputMode & SOFT_INPUT_MASK_STATE;
        return state == SOFT_INPUT_STATE_VISIBLE || state == SOFT_INPUT_STATE_ALWAYS_VISIBLE;
    }

    private View keys(int foot) {
        View last = ime.line(LinearLayout.HORIZONTAL, GREY, key(","), ime.button("space", () -> type(" ")), key("."),
                ime.button("⏎", this::pressActionKey));
        LinearLayout lowest = row("zxcvbnm");
        ViewGroup.LayoutParams share = lowest.getChildAt(0).getLayoutParams();
        lowest.addView(ime.button("⇧", () -> isShifted = true), 0, share);
        lowest.addView(ime.button("⌫", this::erase), share);
        View keys = ime.line(LinearLayout.VERTICAL, GREY,
                row("1234567890"), row("qwertyuiop"), row("asdfghjkl"), lowest, last);
        keys.setPadding(0, 0, 0, foot);
        return keys;
    }

    private LinearLayout row(String letters) {
        View[] keys = letters.chars().mapToObj(letter -> key(Character.toString(letter))).toArray(View[]::new);
        return ime.line(LinearLayout.HORIZONTAL, GREY, keys);
    }

    private View key(String letter) {
        return ime.button(letter, () -> {
            type(isShifted ? letter.toUpperCase(Locale.ROOT) : letter);
            isShifted = false;
        });
    }

    private void erase() {
        edit((field, info) -> {
            if (TextUtils.isEmpty(field.getSelectedText(0))) {
                field.deleteSurroundingText(1, 0);
            } else {
                field.commitText("", 1);
            }
        });
    }

    private void pressActionKey() {
        edit((field, info) -> {
            if ((info.imeOptions & EditorInfo.IME_FLAG_NO_ENTER_ACTION) != 0) {
                field.commitText("\n", 1);
            } else {
                field.performEditorAction(info.imeOptions & EditorInfo.IME_MASK_ACTION);
            }
        });
    }

    private void edit(BiConsumer<InputConnection, EditorInfo> change) {
        EditorInfo info = new EditorInfo();
        InputConnection field = editor() == null ? null : editor().onCreateInputConnection(info);
        if (field != null) change.accept(field, info);
    }

    private View editor() {
        Window window = phone.windows.focused();
        View view = window == null ? null : window.view().findFocus();
        return view != null && view.onCheckIsTextEditor() ? view : null;
    }

    private InputMethodManager manager() {
        return phone.app.getSystemService(InputMethodManager.class);
    }
}
