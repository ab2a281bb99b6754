/** The port: the little that a driver must do. What a page means is decided above it. */
@Internal
@NullMarked
package dev.bridle.browser;

import dev.bridle.base.Internal;
import org.jspecify.annotations.NullMarked;
