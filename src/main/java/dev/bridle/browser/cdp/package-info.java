/** The driver for the Chrome DevTools Protocol. */
@NullMarked
package dev.bridle.browser.cdp;

import org.jspecify.annotations.NullMarked;
