/** Replies as text: counting tokens, and cutting to a budget. */
@NullMarked
package dev.bridle.text;

import org.jspecify.annotations.NullMarked;
