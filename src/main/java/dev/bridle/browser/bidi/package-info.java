/** The driver for Firefox, over WebDriver BiDi. */
@Internal
@NullMarked
package dev.bridle.browser.bidi;

import dev.bridle.base.Internal;
import org.jspecify.annotations.NullMarked;
