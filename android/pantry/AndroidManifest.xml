<!-- A small app that keeps records, for the tests on the test phone. -->
<manifest xmlns:android="http://schemas.android.com/apk/res/android"
    package="dev.tapwright.pantry" android:versionCode="1" android:versionName="1">
    <!-- From 35, Android draws an app under the system's bars. -->
    <uses-sdk android:minSdkVersion="30" android:targetSdkVersion="35" />

    <application android:allowBackup="false" android:label="Home Pantry"
        android:theme="@android:style/Theme.Material.Light.NoActionBar">
        <activity android:name=".ListActivity" android:exported="true">
            <intent-filter>
                <action android:name="android.intent.action.MAIN" />
                <category android:name="android.intent.category.LAUNCHER" />
            </intent-filter>
        </activity>
        <activity android:name=".ItemActivity" android:windowSoftInputMode="adjustResize" />
        <activity android:name=".OdditiesActivity" />
        <activity android:name=".LateActivity" />
        <activity android:name=".ReachActivity" android:exported="false">
            <intent-filter>
                <action android:name="android.intent.action.VIEW" />
                <category android:name="android.intent.category.DEFAULT" />
                <data android:scheme="reach" />
            </intent-filter>
        </activity>
    </application>
</manifest>
