<resources>
    <string-array name="shelves">
        <item>Cupboard</item>
        <item>Fridge</item>
        <item>Freezer</item>
    </string-array>

    <style name="Block">
        <item name="android:layout_width">match_parent</item>
        <item name="android:layout_height">wrap_content</item>
        <item name="android:orientation">vertical</item>
    </style>
    <style name="Caption" parent="Block">
        <item name="android:layout_marginTop">12dp</item>
    </style>
    <style name="Title" parent="Block">
        <item name="android:accessibilityHeading">true</item>
        <item name="android:paddingVertical">8dp</item>
        <item name="android:textColor">#000000</item>
        <item name="android:textSize">22sp</item>
    </style>
    <style name="Pad" parent="Block">
        <item name="android:layout_height">72dp</item>
        <item name="android:layout_marginTop">12dp</item>
        <item name="android:background">#e0e0e0</item>
        <item name="android:gravity">center</item>
    </style>
</resources>
