/** The routes at which a person watches a workspace's browser, or takes it over. */
@NullMarked
package dev.bridle.toolset.live;

import org.jspecify.annotations.NullMarked;
