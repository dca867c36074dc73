package dev.tapwright.pantry;

import android.content.Context;
import android.database.sqlite.SQLiteDatabase;
import android.database.sqlite.SQLiteOpenHelper;

final class Store extends SQLiteOpenHelper {
    private static Store instance;

    private Store(Context context) {
        super(context.getApplicationContext(), "pantry.db", null, 1);
    }

    static SQLiteDatabase of(Context context) {
        if (instance == null) instance = new Store(context);
        return instance.getWritableDatabase();
    }

    @Override
    public void onCreate(SQLiteDatabase database) {
        database.execSQL("CREATE TABLE items (_id INTEGER PRIMARY KEY, name TEXT, quantity INTEGER DEFAULT 1,"
                + " shelf TEXT DEFAULT 'Cupboard', use_by TEXT DEFAULT '2027-01-15', reminder TEXT DEFAULT '09:00',"
                + " opened INTEGER DEFAULT 0)");
    }

    @Override
    public void onUpgrade(SQLiteDatabase database, int from, int to) {}
}
