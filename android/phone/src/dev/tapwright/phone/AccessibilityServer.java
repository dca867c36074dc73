package dev.tapwright.phone;

import static android.view.WindowManager.LayoutParams.FLAG_NOT_TOUCHABLE;
import static android.view.WindowManager.LayoutParams.TYPE_ACCESSIBILITY_OVERLAY;
import static android.view.WindowManager.LayoutParams.TYPE_INPUT_METHOD;

import android.accessibilityservice.AccessibilityServiceInfo;
import android.accessibilityservice.IAccessibilityServiceClient;
import android.graphics.Rect;
import android.graphics.Region;
import android.os.IBinder;
import android.os.RemoteException;
import android.os.SystemClock;
import android.view.Display;
import android.view.IWindow;
import android.view.accessibility.AccessibilityEvent;
import android.view.accessibility.AccessibilityManager;
import android.view.accessibility.AccessibilityWindowInfo;
import android.view.accessibility.IAccessibilityInteractionConnection;
import android.view.accessibility.IAccessibilityManager;
import android.view.accessibility.IAccessibilityManagerClient;
import com.android.internal.util.IntPair;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.robolectric.util.ReflectionHelpers;

/**
 * Stands in for the system's accessibility service. Android's own code runs on both sides of it: the windows that give
 * nodes and send events, and the clients that ask for nodes and cache them.
 */
public final class AccessibilityServer extends IAccessibilityManager.Default {
    /** A window that clients can see. `region` is the part of it that no other covers. */
    record Listed(int id, int type, boolean isFocused, Rect frame, Region region, IAccessibilityInteractionConnection app) {
        AccessibilityWindowInfo info(int layer) {
            AccessibilityWindowInfo info = new AccessibilityWindowInfo();
            info.setId(id);
            info.setType(type);
            info.setLayer(layer);
            info.setDisplayId(Display.DEFAULT_DISPLAY);
            info.setFocused(isFocused);
            info.setActive(isFocused);
            info.setRegionInScreen(new Region(frame));
            return info;
        }
    }

    private record Source(int id, IAccessibilityInteractionConnection app) {}

    private final Phone phone;
    private final Map<IBinder, Source> sources = new HashMap<>();
    private final List<ServiceConnection> connections = new CopyOnWriteArrayList<>();
    private volatile List<Listed> listed = List.of();
    private ServiceConnection automation;
    private int lastWindowId;

    AccessibilityServer(Phone phone) {
        this.phone = phone;
    }

    /** From the top down. */
    List<Listed> listed() {
        return listed;
    }

    /** A service is one that the user has turned on. UiAutomation is none, which is why Compose sends it no events. */
    ServiceConnection connect(IAccessibilityServiceClient client, AccessibilityServiceInfo info, boolean isService) {
        ServiceConnection connection = new ServiceConnection(phone, client, info, isService);
        connections.add(connection);
        if (isService) tellAppOfServices();
        return connection;
    }

    void disconnect(ServiceConnection connection) {
        connections.remove(connection);
        connection.close();
        if (connection.isService) tellAppOfServices();
    }

    /** As when the process that holds it dies. */
    synchronized void freeAutomation() {
        if (automation != null) disconnect(automation);
        automation = null;
    }

    void catchUp() {
        List<Listed> now = list();
        if (now.equals(listed)) return;
        listed = now;
        sendAccessibilityEvent(new AccessibilityEvent(AccessibilityEvent.TYPE_WINDOWS_CHANGED), 0);
    }

    /** It is always on, since the journal needs the clicks. */
    @Override
    public long addClient(IAccessibilityManagerClient client, int user) {
        return IntPair.of(AccessibilityManager.STATE_FLAG_ACCESSIBILITY_ENABLED, AccessibilityEvent.TYPES_ALL_MASK);
    }

    @Override
    public List<AccessibilityServiceInfo> getEnabledAccessibilityServiceList(int feedback, int user) {
        return connections.stream().filter(own -> own.isService).map(ServiceConnection::getServiceInfo).toList();
    }

    @Override
    public int addAccessibilityInteractionConnection(IWindow window, IBinder leash,
            IAccessibilityInteractionConnection app, String packageName, int user) {
        sources.put(window.asBinder(), new Source(++lastWindowId, app));
        return lastWindowId;
    }

    @Override
    public void removeAccessibilityInteractionConnection(IWindow window) {
        sources.remove(window.asBinder());
    }

    @Override
    public void sendAccessibilityEvent(AccessibilityEvent event, int user) {
        if (event.getEventTime() == 0) event.setEventTime(SystemClock.uptimeMillis());
        phone.journal.hear(event);
        for (ServiceConnection connection : connections) connection.tell(event);
    }

    @Override
    public synchronized void registerUiTestAutomationService(IBinder owner, IAccessibilityServiceClient client,
            AccessibilityServiceInfo info, int user, int flags) {
        if (automation != null) throw new IllegalStateException("UiAutomationService " + client + "already registered!");
        automation = connect(client, info, false);
    }

    @Override
    public void unregisterUiTestAutomationService(IAccessibilityServiceClient client) throws RemoteException {
        freeAutomation();
    }

    /** Android lists no window that a finger could not reach, such as one beneath a dialog. */
    private List<Listed> list() {
        List<Listed> found = new ArrayList<>();
        Region free = new Region(phone.windows.display);
        List<Window> shown = phone.windows.shown();
        for (int i = shown.size() - 1; i >= 0; i--) {
            Window window = shown.get(i);
            Source source = sources.get(window.client.asBinder());
            Region own = new Region(free);
            if (source == null || window.has(FLAG_NOT_TOUCHABLE) || !own.op(window.frame(), Region.Op.INTERSECT)) continue;
            boolean isFocused = window == phone.windows.focused();
            found.add(new Listed(source.id, typeOf(window), isFocused, new Rect(window.frame()), own, source.app));
            if (window.isModal()) break;
            // Nodes under a service's overlay still count as visible.
            if (window.params.type != TYPE_ACCESSIBILITY_OVERLAY) free.op(window.frame(), Region.Op.DIFFERENCE);
        }
        return found;
    }

    private static int typeOf(Window window) {
        if (window.layer() <= Window.APP_LAYER) return AccessibilityWindowInfo.TYPE_APPLICATION;
        return switch (window.root().params.type) {
            case TYPE_INPUT_METHOD -> AccessibilityWindowInfo.TYPE_INPUT_METHOD;
            case TYPE_ACCESSIBILITY_OVERLAY -> AccessibilityWindowInfo.TYPE_ACCESSIBILITY_OVERLAY;
            default -> AccessibilityWindowInfo.TYPE_SYSTEM;
        };
    }

    private void tellAppOfServices() {
        ReflectionHelpers.callInstanceMethod(AccessibilityManager.getInstance(phone.app), "notifyAccessibilityStateChanged");
    }
}
