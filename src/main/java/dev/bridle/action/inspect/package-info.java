/** Elements, frames and the accessibility tree as plain data. */
@Internal
@NullMarked
package dev.bridle.action.inspect;

import dev.bridle.base.Internal;
import org.jspecify.annotations.NullMarked;
