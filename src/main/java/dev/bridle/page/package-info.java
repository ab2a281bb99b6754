/** What a page means, the same on every driver: refs, targets, snapshots, settling. */
@Internal
@NullMarked
package dev.bridle.page;

import dev.bridle.base.Internal;
import org.jspecify.annotations.NullMarked;
