package dev.tapwright.core;

import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** The protocol on a process's own input and output. Only its parent can reach those, so frames are not signed. */
public final class Pipe {
    private static final int MOST_UNSENT = 2000;
    private static final List<String> CHANGED = Arrays.asList("changed");

    private final DataInputStream in;
    private final DataOutputStream out;
    private final BlockingQueue<List<String>> events = new LinkedBlockingQueue<>(MOST_UNSENT);

    public Pipe(InputStream in, OutputStream out) {
        this.in = new DataInputStream(in);
        this.out = new DataOutputStream(new BufferedOutputStream(out));
    }

    /** May be called from any thread, and never makes it wait. A video's changes are sent as one. */
    public void broadcast(String... event) {
        List<String> fields = Arrays.asList(event);
        if (!(fields.equals(CHANGED) && events.contains(CHANGED))) events.offer(fields);
    }

    /** Answers requests until the input ends. */
    public void serve(Handset handset) throws IOException {
        Thread writer = new Thread("tapwright events") {
            @Override
            public void run() {
                try {
                    while (true) send(events.take());
                } catch (IOException | InterruptedException ended) {
                    // The requests' own thread sees the end too.
                }
            }
        };
        writer.setDaemon(true);
        writer.start();
        Requests requests = new Requests(handset, Display.NONE);
        try {
            while (true) send(requests.answer(Fields.split(Fields.read(in, in.readInt()))));
        } catch (EOFException ended) {
            writer.interrupt();
        }
    }

    private synchronized void send(List<?> fields) throws IOException {
        byte[] body = Fields.join(fields);
        out.writeInt(body.length);
        out.write(body);
        out.flush();
    }
}
