<LinearLayout xmlns:android="http://schemas.android.com/apk/res/android"
    style="@style/Block" android:layout_height="match_parent" android:paddingHorizontal="16dp" android:paddingTop="24dp">
    <TextView style="@style/Title" android:text="Oddities" />
    <EditText android:id="@+id/search" style="@style/Block" android:hint="Search" android:imeOptions="actionSearch"
        android:inputType="text" />
    <TextView android:id="@+id/result" style="@style/Caption" android:text="Nothing yet"
        android:accessibilityLiveRegion="polite" />
    <TextView android:id="@+id/photo" style="@style/Pad" android:clickable="true" android:text="Photo" />
    <TextView android:id="@+id/jar" style="@style/Pad" android:clickable="true" android:text="Jar" />
    <Button style="@style/Caption" android:onClick="weigh" android:text="Weigh" />
    <TextView android:id="@+id/basket" style="@style/Pad" android:text="Basket" />
</LinearLayout>
