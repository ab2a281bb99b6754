package dev.bridle.secret;

import java.util.HashMap;
import java.util.Map;

/** HTML's names for the punctuation of ASCII and for Latin-1, which is what encoders use. */
final class Entities {
  private Entities() {}

  static Map<String, Integer> byName() {
    Map<String, Integer> all = new HashMap<>(Map.of("Tab", 9, "NewLine", 10, "euro", 0x20AC));
    add(all, '!', "excl quot num dollar percnt amp apos lpar rpar ast plus comma - period sol");
    add(all, ':', "colon semi lt equals gt quest commat");
    add(all, '[', "lsqb bsol rsqb Hat lowbar grave");
    add(all, '[', "lbrack - rbrack");
    add(all, '{', "lcub verbar rcub");
    add(all, '{', "lbrace vert rbrace");
    add(
        all,
        0xA0,
        """
        nbsp iexcl cent pound curren yen brvbar sect uml copy ordf laquo not shy reg macr deg plusmn \
        sup2 sup3 acute micro para middot cedil sup1 ordm raquo frac14 frac12 frac34 iquest Agrave \
        Aacute Acirc Atilde Auml Aring AElig Ccedil Egrave Eacute Ecirc Euml Igrave Iacute Icirc Iuml \
        ETH Ntilde Ograve Oacute Ocirc Otilde Ouml times Oslash Ugrave Uacute Ucirc Uuml Yacute THORN \
        szlig agrave aacute acirc atilde auml aring aelig ccedil egrave eacute ecirc euml igrave \
        iacute icirc iuml eth ntilde ograve oacute ocirc otilde ouml divide oslash ugrave uacute ucirc \
        uuml yacute thorn yuml\
        """);
    return Map.copyOf(all);
  }

  /** The names of consecutive characters. A dash holds the place of one that has none. */
  private static void add(Map<String, Integer> all, int first, String names) {
    int next = first;
    for (String name : names.split(" ", -1)) {
      all.put(name, next++);
    }
  }
}
