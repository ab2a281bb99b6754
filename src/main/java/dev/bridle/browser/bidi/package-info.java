/** The driver for Firefox, over WebDriver BiDi. */
@NullMarked
package dev.bridle.browser.bidi;

import org.jspecify.annotations.NullMarked;
