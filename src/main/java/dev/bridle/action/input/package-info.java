/** Mouse, keyboard and files. */
@NullMarked
package dev.bridle.action.input;

import org.jspecify.annotations.NullMarked;
