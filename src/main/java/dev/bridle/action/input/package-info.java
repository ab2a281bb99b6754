/** Mouse, keyboard and files. */
@Internal
@NullMarked
package dev.bridle.action.input;

import dev.bridle.base.Internal;
import org.jspecify.annotations.NullMarked;
