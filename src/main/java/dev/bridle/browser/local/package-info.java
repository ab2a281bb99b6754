/** Browsers that run as processes on this machine. */
@Internal
@NullMarked
package dev.bridle.browser.local;

import dev.bridle.base.Internal;
import org.jspecify.annotations.NullMarked;
