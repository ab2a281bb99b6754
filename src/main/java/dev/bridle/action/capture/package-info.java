/** Making files of a page, and reading them. */
@NullMarked
package dev.bridle.action.capture;

import org.jspecify.annotations.NullMarked;
