package dev.tapwright.pantry;

import android.app.Activity;
import android.content.Intent;
import android.os.Bundle;
import android.view.View;
import android.widget.AdapterView;
import android.widget.ListView;
import android.widget.SimpleCursorAdapter;

public final class ListActivity extends Activity implements AdapterView.OnItemClickListener {
    private static final String ROWS = "SELECT _id, name, quantity || ' in the ' || shelf || ', use by ' || use_by"
            + " AS details FROM items ORDER BY name";

    private SimpleCursorAdapter rows;

    @Override
    protected void onCreate(Bundle state) {
        super.onCreate(state);
        setContentView(R.layout.list);
        rows = new SimpleCursorAdapter(this, android.R.layout.simple_list_item_2, null,
                new String[] {"name", "details"}, new int[] {android.R.id.text1, android.R.id.text2}, 0);
        ListView list = findViewById(R.id.items);
        list.setAdapter(rows);
        list.setOnItemClickListener(this);
    }

    @Override
    protected void onResume() {
        super.onResume();
        rows.changeCursor(Store.of(this).rawQuery(ROWS, null));
    }

    public void add(View button) {
        startActivity(new Intent(this, ItemActivity.class));
    }

    @Override
    public void onItemClick(AdapterView<?> list, View row, int position, long id) {
        startActivity(new Intent(this, ItemActivity.class).putExtra("id", id));
    }
}
