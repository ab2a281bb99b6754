/** Waiting for what an action started, and telling what came of it. */
@NullMarked
package dev.bridle.page.settle;

import org.jspecify.annotations.NullMarked;
