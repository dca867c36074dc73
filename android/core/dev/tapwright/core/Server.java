package dev.tapwright.core;

import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicReference;

/** Listens on loopback. Events may be sent from any thread, and never make it wait. */
public final class Server implements Closeable {
    public static final int PORT = 8770;
    private static final int MOST_CLIENTS = 16;
    private static final int MOST_UNSENT = 2000;

    private final ServerSocket listener;
    private final Requests requests;
    private final Display display;
    private final Set<Client> clients = new CopyOnWriteArraySet<>();
    private final AtomicReference<Client> engine = new AtomicReference<>();
    /** The client whose recording the display shows, until another state takes its place. */
    private final AtomicReference<Client> recorder = new AtomicReference<>();
    private volatile String secret;

    public Server(int port, String secret, Handset handset, Display display) throws IOException {
        this.listener = new ServerSocket(port, MOST_CLIENTS, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}));
        this.secret = secret;
        this.requests = new Requests(handset, display);
        this.display = display;
        new Thread("tapwright listener") {
            @Override
            public void run() {
                while (!listener.isClosed()) accept();
            }
        }.start();
    }

    public int port() {
        return listener.getLocalPort();
    }

    /** Tells every client that has proved itself what happened on the screen. */
    public void broadcast(Object... event) {
        for (Client client : clients) {
            if (client.channel != null) client.post(Arrays.asList(event));
        }
    }

    /** Tells the one client that serves the bubble what the user did. False if there is none. */
    public boolean tellEngine(String... event) {
        Client client = engine.get();
        if (client != null) client.post(Arrays.asList(event));
        return client != null;
    }

    /** Ends every connection that was made with the old secret. */
    public void changeSecret(String secret) {
        this.secret = secret;
        for (Client client : clients) closeQuietly(client.socket);
    }

    @Override
    public void close() {
        closeQuietly(listener);
        for (Client client : clients) closeQuietly(client.socket);
    }

    private void accept() {
        try {
            Client client = new Client(listener.accept());
            // Strangers give way to newcomers, so that holding connections open cannot lock the owner out.
            for (Client other : clients) {
                if (clients.size() >= MOST_CLIENTS && other.channel == null && clients.remove(other)) {
                    closeQuietly(other.socket);
                }
            }
            clients.add(client);
            client.start();
        } catch (IOException closed) {
            // The loop ends if it was the listener that closed.
        }
    }

    private static void closeQuietly(Closeable socket) {
        try {
            socket.close();
        } catch (IOException alreadyGone) {
            // Nothing is left to do.
        }
    }

    private final class Client extends Thread {
        private final Socket socket;
        private final BlockingQueue<List<?>> unsent = new LinkedBlockingQueue<>(MOST_UNSENT);
        private volatile Channel channel;
        private final Thread writer = new Thread("tapwright writer") {
            @Override
            public void run() {
                try {
                    while (true) channel.send(unsent.take());
                } catch (IOException | InterruptedException ended) {
                    closeQuietly(socket);
                }
            }
        };

        Client(Socket socket) {
            super("tapwright client");
            this.socket = socket;
        }

        void post(List<?> message) {
            if (!unsent.offer(message)) closeQuietly(socket);
        }

        @Override
        public void run() {
            try {
                channel = new Channel(socket, secret);
                writer.start();
                while (!listener.isClosed()) post(answer(channel.receive()));
            } catch (IOException ended) {
                // A stranger learns nothing, not even why.
            } finally {
                closeQuietly(socket);
                writer.interrupt();
                clients.remove(this);
                boolean wasEngine = engine.compareAndSet(this, null);
                boolean wasRecorder = recorder.compareAndSet(this, null);
                if (wasEngine || wasRecorder) display.show(engine.get() == null ? "absent" : "ready", "");
            }
        }

        private List<?> answer(List<String> request) {
            String verb = request.isEmpty() ? "" : request.get(0);
            if (verb.equals("watch")) recorder.set(this);
            // Progress may be older than the recording, and does not end it.
            if (verb.equals("show") && request.indexOf("working") != 1) recorder.set(null);
            if (!request.equals(Arrays.asList("serve"))) return requests.answer(request);
            if (!engine.compareAndSet(null, this)) {
                return Arrays.asList("refused", "Another `tapwright companion` is serving the bubble. Stop it first.");
            }
            display.show("ready", "");
            return Arrays.asList("ok");
        }
    }
}
