package dev.tapwright.core;

import static dev.tapwright.core.Fields.read;
import static dev.tapwright.core.Secret.mac;
import static dev.tapwright.core.Secret.utf8;

import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.List;

/** The phone's end of one connection. docs/protocol.md describes the bytes. */
final class Channel {
    private static final byte[] GREETING = utf8("TAPW1");
    private static final int HANDSHAKE_MILLISECONDS = 3000;

    private final DataInputStream in;
    private final DataOutputStream out;
    private final byte[] theirKey;
    private final byte[] ourKey;
    private long received;
    private long sent;

    /** Returns only once the client has proved that it holds the secret. Until then, nothing is parsed. */
    Channel(Socket socket, String secret) throws IOException {
        socket.setSoTimeout(HANDSHAKE_MILLISECONDS);
        socket.setTcpNoDelay(true);
        in = new DataInputStream(socket.getInputStream());
        out = new DataOutputStream(new BufferedOutputStream(socket.getOutputStream()));
        byte[] key = Secret.key(secret);
        byte[] ours = Secret.nonce();
        out.write(GREETING);
        out.write(ours);
        out.flush();
        if (!Arrays.equals(read(in, GREETING.length), GREETING)) throw new IOException("not this protocol");
        byte[] theirs = read(in, 32);
        expect(mac(key, utf8("client proof"), ours, theirs), read(in, 32));
        out.write(mac(key, utf8("server proof"), ours, theirs));
        out.flush();
        theirKey = mac(key, utf8("client frames"), ours, theirs);
        ourKey = mac(key, utf8("server frames"), ours, theirs);
        socket.setSoTimeout(0);
    }

    List<String> receive() throws IOException {
        byte[] body = read(in, in.readInt());
        expect(mac(theirKey, count(received++), body), read(in, 32));
        return Fields.split(body);
    }

    void send(List<?> fields) throws IOException {
        byte[] body = Fields.join(fields);
        out.writeInt(body.length);
        out.write(body);
        out.write(mac(ourKey, count(sent++), body));
        out.flush();
    }

    private static byte[] count(long frames) {
        return ByteBuffer.allocate(8).putLong(frames).array();
    }

    private static void expect(byte[] wanted, byte[] given) throws IOException {
        if (!MessageDigest.isEqual(wanted, given)) throw new IOException("wrong proof");
    }
}
