<!-- As in many apps, the list runs on under the navigation bar. -->
<LinearLayout xmlns:android="http://schemas.android.com/apk/res/android"
    style="@style/Block" android:layout_height="match_parent" android:paddingTop="24dp">
    <LinearLayout style="@style/Block" android:orientation="horizontal" android:paddingHorizontal="16dp">
        <TextView style="@style/Title" android:layout_width="0dp" android:layout_weight="1" android:text="Pantry" />
        <Button android:id="@+id/add" style="@style/Block" android:layout_width="wrap_content" android:onClick="add"
            android:text="Add item" android:textAllCaps="false" />
    </LinearLayout>
    <ListView android:id="@+id/items" style="@style/Block" android:layout_height="match_parent"
        android:clipToPadding="false" android:paddingBottom="48dp" />
</LinearLayout>
