package dev.tapwright.pantry;

import android.app.Activity;
import android.net.Uri;
import android.os.Bundle;
import android.widget.TextView;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;

/** Says whether it can reach what `reach://PORT/PATH` names: a port on loopback, and a file. */
public final class ReachActivity extends Activity {
    @Override
    protected void onCreate(Bundle state) {
        super.onCreate(state);
        Uri target = getIntent().getData();
        TextView said = new TextView(this);
        said.setText("port " + connects(Integer.parseInt(target.getHost())) + ", file " + new File(target.getPath()).exists());
        setContentView(said);
    }

    private static boolean connects(int port) {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            return socket.isConnected();
        } catch (IOException refused) {
            return false;
        }
    }
}
