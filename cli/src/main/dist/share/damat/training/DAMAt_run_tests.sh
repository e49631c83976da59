#!/bin/bash
./program
