package dev.tapwright.core;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** The body of a frame. docs/protocol.md describes the bytes. */
final class Fields {
    private static final int MOST_BYTES = 1 << 20;

    private Fields() {}

    /** A field is a byte array, or anything else as text. */
    static byte[] join(List<?> fields) throws IOException {
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        for (Object field : fields) {
            byte[] bytes = field instanceof byte[]
                    ? (byte[]) field
                    : String.valueOf(field).getBytes(StandardCharsets.UTF_8);
            new DataOutputStream(body).writeInt(bytes.length);
            body.write(bytes);
        }
        return body.toByteArray();
    }

    static List<String> split(byte[] body) throws IOException {
        List<String> fields = new ArrayList<>();
        for (DataInputStream rest = new DataInputStream(new ByteArrayInputStream(body)); rest.available() > 0; ) {
            fields.add(new String(read(rest, rest.readInt()), StandardCharsets.UTF_8));
        }
        return fields;
    }

    static byte[] read(DataInputStream source, int length) throws IOException {
        if (length < 0 || length > MOST_BYTES) throw new IOException("too long");
        byte[] bytes = new byte[length];
        source.readFully(bytes);
        return bytes;
    }
}
