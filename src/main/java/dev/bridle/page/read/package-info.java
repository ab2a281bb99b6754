/** Getting content out of a page: snapshots, text, pictures and script results. */
@Internal
@NullMarked
package dev.bridle.page.read;

import dev.bridle.base.Internal;
import org.jspecify.annotations.NullMarked;
