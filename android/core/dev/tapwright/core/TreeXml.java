package dev.tapwright.core;

import java.util.Locale;
import java.util.Map;

/** A window as uiautomator would dump it, so that the client has one reader for every kind of phone. */
final class TreeXml {
    private static final int MOST_NODES = 20000;
    private static final int MOST_DEPTH = 150;
    private static final int LONGEST_TEXT = 20000;

    private final StringBuilder xml = new StringBuilder();
    private int nodes;

    static String of(Handset.Window window, int[] displaySize) {
        TreeXml tree = new TreeXml();
        tree.xml.append("<hierarchy width=\"").append(displaySize[0]).append("\" height=\"").append(displaySize[1]);
        tree.xml.append("\" locale=\"").append(Locale.getDefault().toLanguageTag());
        tree.xml.append("\" active=\"").append(window.isActive).append("\">");
        tree.add(window.root, 0, 0);
        return tree.xml.append("</hierarchy>").toString();
    }

    /** The limits end the walk of a tree that loops back on itself, as those of faulty apps do. */
    private void add(Handset.Node node, int index, int depth) {
        if (++nodes > MOST_NODES || depth > MOST_DEPTH) return;
        Map<String, Object> attributes = node.attributes();
        xml.append("<node index=\"").append(index).append('"');
        for (Map.Entry<String, Object> attribute : attributes.entrySet()) {
            String name = attribute.getKey();
            Object value = attribute.getValue();
            if (value == null || (Boolean.FALSE.equals(value) && !name.equals("enabled"))) continue;
            xml.append(' ').append(name).append("=\"");
            escape(value.toString(), name.equals("text") && Boolean.TRUE.equals(attributes.get("password")));
            xml.append('"');
        }
        xml.append('>');
        int place = 0;
        for (Handset.Node child : node.children()) add(child, place++, depth + 1);
        xml.append("</node>");
    }

    private void escape(String text, boolean isMasked) {
        for (int at = 0; at < Math.min(text.length(), LONGEST_TEXT); at = text.offsetByCodePoints(at, 1)) {
            int code = isMasked ? 0x2022 : text.codePointAt(at);
            boolean isHalfAPair = code >= 0xD800 && code <= 0xDFFF;
            if ("<>&\"\n\r\t".indexOf(code) >= 0) {
                xml.append("&#").append(code).append(';');
            } else {
                xml.appendCodePoint(code < ' ' || isHalfAPair || code == 0xFFFE || code == 0xFFFF ? ' ' : code);
            }
        }
    }
}
