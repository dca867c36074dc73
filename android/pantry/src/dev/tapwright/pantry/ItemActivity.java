package dev.tapwright.pantry;

import android.app.Activity;
import android.app.AlertDialog;
import android.app.DatePickerDialog;
import android.app.TimePickerDialog;
import android.content.ContentValues;
import android.content.DialogInterface;
import android.database.Cursor;
import android.os.Bundle;
import android.view.View;
import android.widget.DatePicker;
import android.widget.Spinner;
import android.widget.Switch;
import android.widget.TextView;
import android.widget.TimePicker;
import android.widget.Toast;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.Arrays;

/** The form, for a new item or for one that is stored. */
public final class ItemActivity extends Activity implements DatePickerDialog.OnDateSetListener,
        TimePickerDialog.OnTimeSetListener, DialogInterface.OnClickListener {
    private long id;

    @Override
    protected void onCreate(Bundle state) {
        super.onCreate(state);
        setContentView(R.layout.item);
        id = getIntent().getLongExtra("id", 0);
        if (id == 0) {
            findViewById(R.id.delete).setVisibility(View.GONE);
        } else {
            load();
        }
    }

    public void pickDate(View button) {
        LocalDate date = LocalDate.parse(textOf(R.id.date));
        new DatePickerDialog(this, this, date.getYear(), date.getMonthValue() - 1, date.getDayOfMonth()).show();
    }

    @Override
    public void onDateSet(DatePicker picker, int year, int month, int day) {
        view(R.id.date).setText(LocalDate.of(year, month + 1, day).toString());
    }

    public void pickTime(View button) {
        LocalTime time = LocalTime.parse(textOf(R.id.time));
        new TimePickerDialog(this, this, time.getHour(), time.getMinute(), false).show();
    }

    @Override
    public void onTimeSet(TimePicker picker, int hour, int minute) {
        view(R.id.time).setText(LocalTime.of(hour, minute).toString());
    }

    public void save(View button) {
        if (textOf(R.id.name).isEmpty()) {
            view(R.id.name).setError("Give it a name");
            return;
        }
        ContentValues item = new ContentValues();
        item.put("name", textOf(R.id.name));
        item.put("quantity", textOf(R.id.quantity).isEmpty() ? "1" : textOf(R.id.quantity));
        item.put("shelf", this.<Spinner>findViewById(R.id.shelf).getSelectedItem().toString());
        item.put("use_by", textOf(R.id.date));
        item.put("reminder", textOf(R.id.time));
        item.put("opened", this.<Switch>findViewById(R.id.opened).isChecked());
        if (id == 0) {
            Store.of(this).insert("items", null, item);
        } else {
            Store.of(this).update("items", item, "_id = " + id, null);
        }
        Toast.makeText(this, "Saved", Toast.LENGTH_SHORT).show();
        finish();
    }

    public void confirmDelete(View button) {
        new AlertDialog.Builder(this)
                .setMessage("Delete " + textOf(R.id.name) + "?")
                .setNegativeButton("Cancel", null)
                .setPositiveButton("Delete", this)
                .show();
    }

    @Override
    public void onClick(DialogInterface dialog, int button) {
        Store.of(this).delete("items", "_id = " + id, null);
        finish();
    }

    private void load() {
        String query = "SELECT name, quantity, shelf, use_by, reminder, opened FROM items WHERE _id = " + id;
        try (Cursor item = Store.of(this).rawQuery(query, null)) {
            item.moveToFirst();
            view(R.id.title).setText("Edit item");
            view(R.id.name).setText(item.getString(0));
            view(R.id.quantity).setText(item.getString(1));
            int shelf = Arrays.asList(getResources().getStringArray(R.array.shelves)).indexOf(item.getString(2));
            this.<Spinner>findViewById(R.id.shelf).setSelection(shelf);
            view(R.id.date).setText(item.getString(3));
            view(R.id.time).setText(item.getString(4));
            this.<Switch>findViewById(R.id.opened).setChecked(item.getInt(5) != 0);
        }
    }

    private TextView view(int id) {
        return findViewById(id);
    }

    private String textOf(int id) {
        return view(id).getText().toString().trim();
    }
}
