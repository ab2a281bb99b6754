/** What a page means, the same on every driver: refs, targets, snapshots, settling. */
@NullMarked
package dev.bridle.page;

import org.jspecify.annotations.NullMarked;
