package dev.bridle.flow;

import dev.bridle.text.Texts;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.util.List;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import org.jspecify.annotations.Nullable;

/** The XML report that CI servers read. */
public final class Junit {
  /** A step or a row. {@code failure} is null unless it failed. */
  public record Case(String name, long millis, @Nullable String failure, boolean skipped) {}

  private Junit() {}

  public static String of(String suite, List<Case> cases) {
    var text = new StringWriter();
    try {
      XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
      xml.writeStartDocument("UTF-8", "1.0");
      xml.writeStartElement("testsuite");
      xml.writeAttribute("name", legal(suite));
      xml.writeAttribute("tests", Integer.toString(cases.size()));
      xml.writeAttribute(
          "failures", Long.toString(cases.stream().filter(each -> each.failure() != null).count()));
      xml.writeAttribute("errors", "0");
      xml.writeAttribute("skipped", Long.toString(cases.stream().filter(Case::skipped).count()));
      xml.writeAttribute("time", seconds(cases.stream().mapToLong(Case::millis).sum()));
      for (Case each : cases) {
        write(xml, suite, each);
      }
      xml.writeEndDocument();
      xml.close();
    } catch (XMLStreamException e) {
      throw new IllegalStateException(e);
    }
    return text + "\n";
  }

  private static void write(XMLStreamWriter xml, String suite, Case each)
      throws XMLStreamException {
    xml.writeCharacters("\n");
    xml.writeStartElement("testcase");
    xml.writeAttribute("classname", legal(suite));
    xml.writeAttribute("name", legal(each.name()));
    xml.writeAttribute("time", seconds(each.millis()));
    if (each.failure() != null) {
      xml.writeStartElement("failure");
      xml.writeAttribute("message", legal(each.failure().lines().findFirst().orElse("")));
      xml.writeCharacters(legal(each.failure()));
      xml.writeEndElement();
    } else if (each.skipped()) {
      xml.writeEmptyElement("skipped");
    }
    xml.writeEndElement();
  }

  private static String seconds(long millis) {
    return BigDecimal.valueOf(millis, 3).toPlainString();
  }

  /** XML has no way to write these. */
  private static String legal(String text) {
    return Texts.wellFormed(text)
        .replaceAll("[\\x00-\\x08\\x0B\\x0C\\x0E-\\x1F\\x{FFFE}\\x{FFFF}]", "\uFFFD");
  }
}
