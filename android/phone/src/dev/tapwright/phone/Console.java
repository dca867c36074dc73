package dev.tapwright.phone;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tapwright.core.Server;
import dev.tapwright.driver.DriverProcess;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;

/**
 * The one way into the sandbox. A connection brings a line, and gets "ok" or "error", a line break and the answer.
 * After the line "driver" or "dial", it is instead a stream to the driver or to the companion's port.
 */
final class Console {
    private final Phone phone;
    private final Commands commands;

    private interface Job {
        void run() throws IOException;
    }

    Console(Phone phone) {
        this.phone = phone;
        commands = new Commands(phone);
    }

    void listen(Path path) throws IOException {
        var listener = ServerSocketChannel.open(StandardProtocolFamily.UNIX).bind(UnixDomainSocketAddress.of(path));
        inBackground(() -> {
            while (true) {
                SocketChannel client = listener.accept();
                inBackground(() -> serve(client));
            }
        });
    }

    private void serve(SocketChannel client) throws IOException {
        try (client) {
            InputStream in = inputOf(client);
            OutputStream out = outputOf(client);
            String line = readLine(in);
            switch (line) {
                case "driver" -> DriverProcess.run(in, out, phone.accessibility::freeAutomation);
                case "dial" -> dialCompanion(in, out);
                default -> out.write(reply(line));
            }
            if (line.equals("quit")) System.exit(0);
        }
    }

    private byte[] reply(String line) throws IOException {
        ByteArrayOutputStream reply = new ByteArrayOutputStream();
        try {
            byte[] answer = commands.answer(line);
            reply.write("ok\n".getBytes(UTF_8));
            reply.write(answer);
        } catch (RuntimeException fault) {
            reply.write(("error\n" + fault).getBytes(UTF_8));
        }
        return reply.toByteArray();
    }

    private static void dialCompanion(InputStream in, OutputStream out) throws IOException {
        try (Socket companion = new Socket(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), Server.PORT)) {
            companion.setTcpNoDelay(true);
            inBackground(() -> {
                try (companion) {
                    in.transferTo(companion.getOutputStream());
                }
            });
            companion.getInputStream().transferTo(out);
        }
    }

    private static String readLine(InputStream in) throws IOException {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        for (int next; (next = in.read()) >= 0 && next != '\n'; ) line.write(next);
        return line.toString(UTF_8);
    }

    private static void inBackground(Job job) {
        Thread thread = new Thread(() -> {
            try {
                job.run();
            } catch (IOException hungUp) {
                // The other end sees it too.
            }
        }, "phone console");
        thread.setDaemon(true);
        thread.start();
    }

    /** Before JDK 19, the streams that Channels gives cannot be read and written at the same time. */
    private static InputStream inputOf(SocketChannel channel) {
        return new InputStream() {
            @Override
            public int read() throws IOException {
                byte[] one = new byte[1];
                return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
            }

            @Override
            public int read(byte[] bytes, int offset, int length) throws IOException {
                return channel.read(ByteBuffer.wrap(bytes, offset, length));
            }
        };
    }

    private static OutputStream outputOf(SocketChannel channel) {
        return new OutputStream() {
            @Override
            public void write(int one) throws IOException {
                write(new byte[] {(byte) one}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                channel.write(ByteBuffer.wrap(bytes, offset, length));
            }
        };
    }
}
