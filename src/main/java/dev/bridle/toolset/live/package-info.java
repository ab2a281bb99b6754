/** The routes at which a person watches a workspace's browser, or takes it over. */
@Internal
@NullMarked
package dev.bridle.toolset.live;

import dev.bridle.base.Internal;
import org.jspecify.annotations.NullMarked;
