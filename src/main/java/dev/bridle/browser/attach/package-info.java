/** A Chromium that somebody else started, and that goes on running after us. */
@NullMarked
package dev.bridle.browser.attach;

import org.jspecify.annotations.NullMarked;
