<ScrollView xmlns:android="http://schemas.android.com/apk/res/android"
    android:layout_width="match_parent" android:layout_height="match_parent" android:fitsSystemWindows="true">
    <LinearLayout style="@style/Block" android:paddingHorizontal="16dp">
        <TextView android:id="@+id/title" style="@style/Title" android:text="New item" />
        <TextView style="@style/Caption" android:labelFor="@+id/name" android:text="Name" />
        <EditText android:id="@id/name" style="@style/Block" android:inputType="text" />
        <TextView style="@style/Caption" android:labelFor="@+id/quantity" android:text="Quantity" />
        <EditText android:id="@id/quantity" style="@style/Block" android:inputType="number" />
        <TextView style="@style/Caption" android:labelFor="@+id/shelf" android:text="Shelf" />
        <Spinner android:id="@id/shelf" style="@style/Block" android:layout_height="48dp" android:entries="@array/shelves" />
        <TextView style="@style/Caption" android:labelFor="@+id/date" android:text="Use by" />
        <Button android:id="@id/date" style="@style/Block" android:onClick="pickDate" android:text="2027-01-15" />
        <TextView style="@style/Caption" android:labelFor="@+id/time" android:text="Reminder" />
        <Button android:id="@id/time" style="@style/Block" android:onClick="pickTime" android:text="09:00" />
        <Switch android:id="@+id/opened" style="@style/Caption" android:layout_height="48dp" android:text="Opened" />
        <Button android:id="@+id/save" style="@style/Caption" android:onClick="save" android:text="Save" />
        <Button android:id="@+id/delete" style="@style/Block" android:onClick="confirmDelete" android:text="Delete" />
    </LinearLayout>
</ScrollView>
