/** Acting on a page as a person's hands would, and checking that it took. */
@Internal
@NullMarked
package dev.bridle.page.input;

import dev.bridle.base.Internal;
import org.jspecify.annotations.NullMarked;
