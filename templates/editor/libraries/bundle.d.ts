export * from "../../../tools/bundle/libraries.js";
