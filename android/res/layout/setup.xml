<ScrollView xmlns:android="http://schemas.android.com/apk/res/android"
    android:layout_width="match_parent" android:layout_height="match_parent" android:fitsSystemWindows="true">
    <LinearLayout style="@style/Block" android:layout_marginTop="0dp" android:paddingBottom="20dp"
        android:paddingHorizontal="20dp">
        <TextView android:id="@+id/service" style="@style/Heading" />
        <TextView style="@style/Body" android:text="@string/purpose" />
        <Button style="@style/Action" android:onClick="openAccessibility" android:text="Open the accessibility settings" />
        <LinearLayout android:id="@+id/restricted" style="@style/Block">
            <TextView style="@style/Body" android:text="@string/restricted" />
            <Button style="@style/Action" android:onClick="openAppInfo" android:text="Open App info" />
        </LinearLayout>

        <TextView android:id="@+id/microphone" style="@style/Heading" />
        <TextView style="@style/Body" android:text="It is needed only to speak a task." />
        <Button android:id="@+id/allow" style="@style/Action" android:onClick="allowMicrophone"
            android:text="Allow the microphone" />

        <TextView style="@style/Heading" android:text="3. Pairing secret" />
        <TextView style="@style/Body" android:text="@string/pairing" />
        <TextView android:id="@+id/secret" style="@style/Heading" android:fontFamily="monospace"
            android:layout_marginVertical="12dp" android:gravity="center" />
        <Button style="@style/Action" android:onClick="renewSecret" android:text="Make a new secret, and unpair all" />
    </LinearLayout>
</ScrollView>
