/** Replies as text: counting tokens, and cutting to a budget. */
@Internal
@NullMarked
package dev.bridle.text;

import dev.bridle.base.Internal;
import org.jspecify.annotations.NullMarked;
