package dev.bridle.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bridle.base.Json;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.node.ObjectNode;

/** The comparison fails on each kind of breaking change, and on no addition. */
class PinTest {
  private static final String PINNED =
      """
      {'fill':{'flags':['-a','--all'],'order':['n','mode'],
      'takes':{'required':['n'],'properties':{'n':{'type':'integer','minimum':1,'maximum':9},
        'mode':{'enum':['a','b'],'default':'a'},'either':{'type':['string','boolean']},'any':{},
        'rows':{'items':{'properties':{'cell':{'maxLength':5}}}},
        'form':{'oneOf':[{'const':'x'},{'const':'y'}]}}},
      'gives':{'required':['done'],'properties':{'done':{'type':'boolean'}}}}}
      """;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          'fill':            | 'type':                          | fill is gone
          'any':{},          | ""                               | fill takes.any is gone
          '-a',              | ""                               | fill flags has lost -a
          ['n','mode']       | ['mode','n']                     | fill order has changed
          ['n'],             | ['n','any'],                     | fill takes now requires any
          'takes':{          | 'takes':{'additionalProperties':false, | fill takes now refuses other members
          'minimum':1        | 'minimum':2                      | fill takes.n has a tighter minimum
          'maximum':9        | 'maximum':8                      | fill takes.n has a tighter maximum
          'any':{}           | 'any':{'maxItems':3}             | fill takes.any has a tighter maxItems
          'any':{}           | 'any':{'pattern':'a'}            | fill takes.any has a tighter pattern
          'any':{}           | 'any':{'type':'string'}          | fill takes.any has a narrower type
          ['string','boolean'] | 'string'                       | fill takes.either has a narrower type
          ['a','b']          | ['a']                            | fill takes.mode has a narrower enum
          'default':'a'      | 'default':'b'                    | fill takes.mode has another default
          'maxLength':5      | 'maxLength':4                    | fill takes.rows[].cell has a tighter maxLength
          ,{'const':'y'}     | ""                               | fill takes.form no longer takes
          'done':{           | 'over':{                         | fill gives.done is gone
          ['done']           | []                               | fill gives may now lack done
          {'type':'boolean'} | {'type':['boolean','null']}      | fill gives.done has another type
          """)
  void aBreakIsNamed(String from, String to, String expected) {
    assertThat(Pin.breaks(json(PINNED), changed(from, to)))
        .singleElement()
        .asString()
        .startsWith(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          {'fill':      | {'new':{},'fill':
          'any':{}      | 'any':{},'more':{'type':'string'}
          ['n'],        | [],
          'integer'     | 'number'
          ,'maximum':9  | ""
          'minimum':1   | 'minimum':0
          ['a','b']     | ['a','b','c']
          '--all'       | '--all','--every'
          'mode'],      | 'mode','any'],
          {'const':'y'} | {'const':'z'},{'const':'y'}
          'done':{      | 'took':{},'done':{
          """)
  void anAdditionPasses(String from, String to) {
    assertThat(Pin.breaks(json(PINNED), changed(from, to))).isEmpty();
  }

  @Test
  void regeneratingOnlyAdds(@TempDir Path folder) throws IOException {
    var pin = new Pin(folder.resolve("pin.json"));
    pin.check(json(PINNED), true);
    ObjectNode grown = changed("'maximum':9", "'maximum':10");
    pin.check(grown, true);

    assertThatThrownBy(() -> pin.check(json(PINNED), true)).hasMessageContaining("tighter");
    assertThat(pin.read()).isEqualTo(grown);
  }

  private static ObjectNode changed(String from, String to) {
    assertThat(PINNED).containsOnlyOnce(from);
    return json(PINNED.replace(from, to));
  }

  private static ObjectNode json(String text) {
    return (ObjectNode) Json.parse(text.replace('\'', '"'));
  }
}
