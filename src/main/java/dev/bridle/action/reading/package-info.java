/** Looking at a page. */
@NullMarked
package dev.bridle.action.reading;

import org.jspecify.annotations.NullMarked;
