<resources>
    <string name="purpose">This lets Tapwright read the screen and tap for you. It answers only a program that holds the pairing secret, and sends nothing off the phone by itself.</string>
    <string name="restricted">From Android 13, the switch may be greyed out as a restricted setting. Tap it once all the same. Then open App info, tap the three dots, choose Allow restricted settings, and try again.</string>
    <string name="pairing">Run <tt>tapwright companion</tt>, and type this when it asks. Whoever has it can operate your phone.</string>

    <style name="Block">
        <item name="android:layout_width">match_parent</item>
        <item name="android:layout_height">wrap_content</item>
        <item name="android:layout_marginTop">8dp</item>
        <item name="android:orientation">vertical</item>
    </style>
    <style name="Body" parent="Block">
        <item name="android:textColor">?android:attr/textColorPrimary</item>
        <item name="android:textSize">15sp</item>
    </style>
    <style name="Action" parent="Block">
        <item name="android:textAllCaps">false</item>
    </style>
    <style name="Heading" parent="Body">
        <item name="android:layout_marginTop">20dp</item>
        <item name="android:textSize">19sp</item>
        <item name="android:textStyle">bold</item>
        <item name="android:accessibilityHeading">true</item>
    </style>
</resources>
