/** Making files of a page, and reading them. */
@Internal
@NullMarked
package dev.bridle.action.capture;

import dev.bridle.base.Internal;
import org.jspecify.annotations.NullMarked;
