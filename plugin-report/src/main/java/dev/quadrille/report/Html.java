package dev.quadrille.report;

/** The one way by which text enters the page. */
final class Html {
    private Html() {}

    static String element(String tag, String content) {
        return "<" + tag + ">" + text(content) + "</" + tag + ">\n";
    }

    static String text(String plain) {
        return plain.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    }

    /** Text of a bounded length. */
    static String clipped(String text, int most) {
        return text.length() <= most ? text : text.substring(0, text.offsetByCodePoints(most, -1)) + "…";
    }
}
