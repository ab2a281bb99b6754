/** The driver for the Chrome DevTools Protocol. */
@Internal
@NullMarked
package dev.bridle.browser.cdp;

import dev.bridle.base.Internal;
import org.jspecify.annotations.NullMarked;
