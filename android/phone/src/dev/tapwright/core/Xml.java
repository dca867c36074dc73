package dev.tapwright.core;

/** Opens the product's TreeXml to the test phone. */
public final class Xml {
    private Xml() {}

    public static String nodesOf(Handset.Window window) {
        return TreeXml.of(window, new int[2]).replaceAll("</?hierarchy[^>]*>", "");
    }
}
