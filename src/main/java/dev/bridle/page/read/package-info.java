/** Getting content out of a page: snapshots, text, pictures and script results. */
@NullMarked
package dev.bridle.page.read;

import org.jspecify.annotations.NullMarked;
