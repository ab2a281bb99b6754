/** Elements, frames and the accessibility tree as plain data. */
@NullMarked
package dev.bridle.action.inspect;

import org.jspecify.annotations.NullMarked;
