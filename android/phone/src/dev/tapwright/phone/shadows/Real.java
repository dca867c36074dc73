package dev.tapwright.phone.shadows;

import java.util.List;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.shadows.ShadowActivityGroup;
import org.robolectric.shadows.ShadowAdapterView;
import org.robolectric.shadows.ShadowSearchManager;
import org.robolectric.shadows.ShadowService;
import org.robolectric.shadows.ShadowViewGroup;

/**
 * Robolectric replaces parts of these classes with recorders, and an empty shadow lets Android's own code run. Suspect
 * a missing one first when a widget is dead.
 */
public final class Real {
    @Implements(android.widget.AbsListView.class)
    public static class AbsListView extends ShadowAdapterView<android.widget.ListAdapter> {}

    @Implements(android.widget.ListView.class)
    public static class ListView extends AbsListView {}

    @Implements(android.widget.Filter.class)
    public static class Filter {}

    @Implements(android.widget.NumberPicker.class)
    public static class NumberPicker extends ShadowViewGroup {}

    @Implements(android.widget.ScrollView.class)
    public static class ScrollView extends ShadowViewGroup {}

    @Implements(android.widget.TabHost.class)
    public static class TabHost extends ShadowViewGroup {}

    @Implements(android.widget.TabHost.TabSpec.class)
    public static class TabSpec {}

    @Implements(android.widget.TabWidget.class)
    public static class TabWidget extends ShadowViewGroup {}

    @Implements(android.app.TabActivity.class)
    public static class TabActivity extends ShadowActivityGroup {}

    @Implements(android.widget.ViewAnimator.class)
    public static class ViewAnimator extends ShadowViewGroup {}

    @Implements(android.view.accessibility.AccessibilityNodeInfo.class)
    public static class NodeInfo {}

    @Implements(android.view.accessibility.AccessibilityWindowInfo.class)
    public static class WindowInfo {}

    @Implements(android.view.accessibility.AccessibilityRecord.class)
    public static class EventRecord {}

    @Implements(android.accessibilityservice.AccessibilityService.class)
    public static class AccessibilityService extends ShadowService {}

    @Implements(android.app.UiAutomation.class)
    public static class UiAutomation {}

    /** No other app is installed. */
    @Implements(android.app.SearchManager.class)
    public static class SearchManager extends ShadowSearchManager {
        @Implementation
        protected List<android.app.SearchableInfo> getSearchablesInGlobalSearch() {
            return List.of();
        }
    }
}
