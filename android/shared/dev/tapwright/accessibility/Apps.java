package dev.tapwright.accessibility;

import android.content.Intent;
import android.content.pm.PackageManager;
import android.content.pm.ResolveInfo;
import java.util.Map;
import java.util.TreeMap;

public final class Apps {
    private Apps() {}

    /** The label of each app that has an icon in the launcher, by its package. */
    public static Map<String, String> labels(PackageManager packages) {
        Map<String, String> labels = new TreeMap<>();
        Intent launchable = new Intent(Intent.ACTION_MAIN).addCategory(Intent.CATEGORY_LAUNCHER);
        for (ResolveInfo app : packages.queryIntentActivities(launchable, 0)) {
            String name = app.activityInfo.packageName;
            if (!labels.containsKey(name)) labels.put(name, app.loadLabel(packages).toString());
        }
        return labels;
    }
}
