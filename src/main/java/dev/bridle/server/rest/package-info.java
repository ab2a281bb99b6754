/** Each tool as a route, and the OpenAPI document that describes them. */
@NullMarked
package dev.bridle.server.rest;

import org.jspecify.annotations.NullMarked;
