/** A Chromium that somebody else started, and that goes on running after us. */
@Internal
@NullMarked
package dev.bridle.browser.attach;

import dev.bridle.base.Internal;
import org.jspecify.annotations.NullMarked;
