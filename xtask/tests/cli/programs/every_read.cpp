// Uses each way in which a testlib validator reads. Recipes name its lines, so they must not move.
#include "testlib.h"

int main(int argc, char** argv) {
    registerValidation(argc, argv);
    int n = inf.readInt(2, 6, "n");
    inf.readSpace(), inf.readLong(-4000000000LL, 4000000000LL), inf.readSpace(), inf.readUnsignedLong();
    inf.readEoln(), inf.readInts(n, -9, 99, "a");
    inf.readEoln(), inf.readLongs(n, 1, 1000000000000LL, "b");
    inf.readEoln(), inf.readStrictDouble(-5.5, 5.5, 1, 3), inf.readSpace(), inf.readDouble(0, 1);
    inf.readEoln(), inf.readToken("[a-z]{2,9}"), inf.readChar(':'), inf.readChar();
    inf.readEoln(), inf.readTokens(n, "(add|pop)-?[0-9]{1,2}");
    inf.readEoln(), inf.readLine("[A-C\\ ]{5,12}");
    inf.readLine();
    for (; inf.readInt(0, 50) != 0; inf.readEoln()) {}
    inf.readEoln();
    while (!inf.eof()) inf.readWord("[.#]{4}"), inf.readEoln();
    inf.readEof();
}
