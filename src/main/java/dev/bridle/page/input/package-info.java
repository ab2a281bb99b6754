/** Acting on a page as a person's hands would, and checking that it took. */
@NullMarked
package dev.bridle.page.input;

import org.jspecify.annotations.NullMarked;
