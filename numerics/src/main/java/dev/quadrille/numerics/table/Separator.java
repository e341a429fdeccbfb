package dev.quadrille.numerics.table;

/** What stands between cells. Where several fit a header equally well, the first is taken. */
enum Separator {
    TAB('\t'),
    SEMICOLON(';'),
    COMMA(','),
    /** Any run of spaces and tabs. */
    SPACES(' ');

    private final char character;

    Separator(char character) {
        this.character = character;
    }

    char character() {
        return character;
    }
}
