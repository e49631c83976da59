#!/bin/bash
./cost
