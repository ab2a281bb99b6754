/** Looking at a page. */
@Internal
@NullMarked
package dev.bridle.action.reading;

import dev.bridle.base.Internal;
import org.jspecify.annotations.NullMarked;
